/** Each value once, in the order of its first appearance. Values are compared as JSON. */
export const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
