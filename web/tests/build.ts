import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const root = join(import.meta.dirname, "..", "..");

export const binary = join(root, "web", "test-programs", "drillhall");

/** Builds the program in a folder. A debugger's tables are left out, since they slow the linker. */
export const compile = (folder, to) =>
  execFileSync("go", ["build", "-ldflags=-w", "-o", to, "."], { cwd: folder, stdio: "inherit" });

export default function build() {
  compile(join(root, "cmd", "drillhall"), binary);
}
