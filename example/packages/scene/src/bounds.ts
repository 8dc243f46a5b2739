export interface Bounds {
  min: number;
  max: number;
}

export function calculateSceneBounds(positions: number[]): Bounds {
  if (positions.length === 0) return { min: 0, max: 0 };
  return { min: Math.min(...positions), max: Math.max(...positions) };
}
