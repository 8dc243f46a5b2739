// The hosts' own tools that become no action. A client test fails when a host offers a tool that is classified nowhere.

/** Their results may hold a file's lines, which then count as read. */
const SHOWING =
  'Grep grep rg grep_search search_file_content semantic_search read_bash read_powershell read_background_output ' +
  'BashOutput TaskOutput get_terminal_output get_task_output';

/** They change no file and run no command. A subagent's own calls reach the hook. */
const IDLE =
  'Agent Task ListAgents SendMessage TaskStop ReportFindings Workflow Skill ToolSearch DeferredToolPlaceholder Glob WebFetch WebSearch ' +
  'ScheduleWakeup CronCreate CronDelete CronList ' +
  'view_image web_search tool_search list_agent_models spawn_agent wait_agent followup_task interrupt_agent list_agents send_message ' +
  'update_topic list_directory glob web_fetch google_web_search write_todos enter_plan_mode invoke_agent activate_skill list_background_processes ' +
  'task skill read_agent write_agent list_bash stop_bash fetch_copilot_cli_documentation sql session_store_sql todowrite webfetch';

/** They can change files in ways that their arguments don't tell, or they reach no hook. The docs list them. */
const UNJUDGED = 'EnterWorktree ExitWorktree write_stdin run_notebook_cell run_vscode_command';

const CLASSES = { showing: SHOWING, idle: IDLE, unjudged: UNJUDGED };

export const classOfOtherTool = (tool: string): string | undefined =>
  Object.entries(CLASSES).find(([, names]) => names.split(' ').includes(tool))?.[0];
