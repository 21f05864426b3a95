/** Integration tests run the real bundle. */
export async function setup() {
  await import('../../build/build-cli.ts')
}
