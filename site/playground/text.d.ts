// The build imports IR as text.
declare module "*.ll" {
  const text: string;
  export default text;
}
