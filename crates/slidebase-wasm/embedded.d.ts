/** `slidebase.wasm` in Base64. `cargo xtask web` writes it. */
declare const text: string;
export default text;
