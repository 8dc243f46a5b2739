import { savePrivately } from '../../state/private-file.js';
import type { FileSave } from '../contract/verdict.js';

export async function performSaves(saves: FileSave[], waitMs: number): Promise<void> {
  for (const save of saves) {
    if ('update' in save) await (await import('../../state/lock.lazy.js')).rewriteFile(save.path, save.update, waitMs);
    else savePrivately(save.path, save.content, save.pruneAfterMs);
  }
}
