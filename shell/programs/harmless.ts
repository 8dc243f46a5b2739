/** Programs that change no file's text, run nothing else and show no file as it is. */
export const HARMLESS =
  'dir wc du df stat file diff cmp comm cut tr paste join column fold fmt rev tac od hexdump strings jq seq expr bc date cal ' +
  'sleep wait whoami id groups hostname uname uptime nproc free ps pgrep lsof top ss netstat ping dig nslookup printenv locale tty ' +
  'type whereis hash help man readlink md5sum sha1sum sha256sum sha512sum shasum cksum base64 mktemp chmod chown chgrp umask ulimit ' +
  'shopt alias unalias jobs kill pkill disown history clear tput yes sync dirs findstr where cls';

/** Git subcommands that leave the working files alone. */
export const GIT_HARMLESS =
  'status diff log show add commit push fetch branch tag remote config blame annotate describe shortlog reflog help version rev-list ' +
  'ls-tree ls-remote cat-file show-ref show-branch symbolic-ref for-each-ref merge-base merge-tree name-rev check-ignore check-attr ' +
  'check-ref-format diff-tree diff-files diff-index range-diff whatchanged cherry count-objects fsck gc prune repack maintenance notes ' +
  'commit-graph commit-tree write-tree hash-object update-index update-ref verify-commit verify-tag var replace pack-refs rerere ' +
  'interpret-trailers patch-id stripspace mktree mktag fast-export request-pull credential';
