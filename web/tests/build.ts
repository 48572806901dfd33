import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const binary = join(import.meta.dirname, "..", "test-programs", "drillhall");

export default function build() {
  execFileSync("go", ["build", "-o", binary, "../cmd/drillhall"], {
    cwd: join(import.meta.dirname, ".."),
    stdio: "inherit",
  });
}
