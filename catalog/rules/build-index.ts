import type { Stats } from 'node:fs';
import { isExcluded } from '../../base/globs.js';
import { parentFolder, realPath, statOf } from '../../base/paths.js';
import { walkFiles } from '../../base/walk-files.lazy.js';
import { findFiles } from './find-files.js';
import type { RuleFormat } from './format.js';
import { FORMATS } from './formats/index.js';
import { loadRule, type LoadedRule } from './load-rule.js';
import { originOf } from './origin.js';
import { watch, type IndexPlace, type IndexSource, type RuleIndex } from './rule-index.js';

const MAX_WATCHED_FOLDERS = 50;
const WATCHED_WHEN_WIDE = 8;
/** So far down the list, a plain match of a glob will hardly be asked for, and its size is enough to know. */
const MAX_PLAIN_FILES_READ = 200;

const indexOf = (loaded: LoadedRule[], watched: Iterable<[string, Stats | undefined]>, wide?: boolean): RuleIndex => ({
  watched: [...[...watched].map(([file, stats]) => watch(file, stats)), ...loaded.flatMap((each) => each.watched)],
  wide: wide || undefined,
  rules: loaded.map(({ rule }) => rule),
});

/** Loads one of a format's `files`, and notes whether an earlier one replaces it. */
function loadFolderFile(root: string, folder: string, name: string, format: RuleFormat): LoadedRule {
  const loaded = loadRule(root, folder + name, { format, folder });
  for (const rival of format.firstFileWins ? format.files.slice(0, format.files.indexOf(name)) : []) {
    const { rule } = loadRule(root, folder + rival, { format, folder });
    loaded.watched.push({ file: rule.file, was: rule.was });
    if (rule.content || rule.imports) loaded.rule.replacedBy ??= rule.file;
  }
  return loaded;
}

function indexFolder(root: string, folder: string, places: string[]): RuleIndex {
  const stats = new Map(places.map((place) => [place, statOf(`${root}/${folder}${place}`)]));
  // By path, so that a place that is also a rule or a walked folder is checked once.
  const watched = new Map([...stats].map(([place, was]) => [folder + place, was]));
  const loaded: LoadedRule[] = [];
  let wide = false;
  for (const format of FORMATS) {
    for (const name of format.files.filter((each) => stats.get(each)?.isFile())) {
      watched.delete(folder + name);
      loaded.push(loadFolderFile(root, folder, name, format));
    }
    for (const place of format.rules?.folders.filter((each) => stats.get(each)?.isDirectory()) ?? []) {
      const top = folder + place;
      const found = walkFiles(`${root}/${top}`, '**');
      wide ||= found.partial;
      for (const [path, was] of found.folders) watched.set(path === '.' ? top : `${top}/${path}`, was);
      for (const name of found.files.filter((each) => format.rules?.names.test(each)).sort())
        loaded.push(loadRule(root, `${top}/${name}`, { format, folder, inRuleFolder: true }));
    }
  }
  return indexOf(loaded, watched, wide);
}

function loadListed(root: string, file: string): LoadedRule {
  const origin = originOf(file);
  return origin && !origin.inRuleFolder
    ? loadFolderFile(root, origin.folder, file.slice(origin.folder.length), origin.format)
    : loadRule(root, file, origin);
}

function unread(root: string, file: string): LoadedRule {
  const stats = statOf(`${root}/${file}`);
  const content = stats?.size ? realPath(`${root}/${file}`) : undefined;
  return { rule: { ...watch(file, stats), bytes: stats?.size ?? 0, content, scope: 'none' }, watched: [] };
}

async function indexMatches({ root, stateDir }: IndexPlace, globs: string[], exclude: string[]): Promise<RuleIndex> {
  const { files, folders, partial } = await findFiles(root, globs, realPath(stateDir));
  let plainFiles = 0;
  const loaded = files
    .filter((file) => !isExcluded({ exclude }, file))
    .map((file) => (originOf(file) || ++plainFiles <= MAX_PLAIN_FILES_READ ? loadListed : unread)(root, file));
  if (!partial && folders.size <= MAX_WATCHED_FOLDERS) return indexOf(loaded, folders);
  // The root changes too often to watch.
  const first = loaded.slice(0, WATCHED_WHEN_WIDE).filter(({ rule }) => rule.file.includes('/'));
  const theirFolders = [...new Set(first.map(({ rule }) => parentFolder(rule.file)))];
  return indexOf(
    loaded,
    theirFolders.map((path) => [path, statOf(`${root}/${path}`)]),
    true,
  );
}

export async function buildIndex(place: IndexPlace, source: IndexSource): Promise<RuleIndex> {
  if ('folder' in source) return indexFolder(place.root, source.folder, source.places);
  if ('globs' in source) return indexMatches(place, source.globs, source.exclude);
  return indexOf(
    source.named.map((file) => loadListed(place.root, file)),
    [],
  );
}
