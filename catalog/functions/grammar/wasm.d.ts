/** The build copies such a file into dist/. The import gives its path, from the folder of the bundles. */
declare module '*.wasm' {
  const path: string;
  export default path;
}
