import { calculateSceneBounds } from '../../scene/src/bounds';

const MARGIN = 1.2;

export function distanceToFrame(positions: number[]): number {
  const { min, max } = calculateSceneBounds(positions);
  return (max - min) * MARGIN;
}
