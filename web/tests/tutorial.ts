// Follows a tutorial in docs/, so that the page cannot drift from the product.
//
//   test("…", async ({ follow, visit }) => {
//     const tutorial = follow("tutorial-researcher.md");
//     await tutorial.section("Write a study");
//     const output = await tutorial.section("Serve it", /staff\?key=\w+\n/);
//     const page = await visit(output.match(/http:\S+/)[0]);
//     await tutorial.picture(page, "tutorial-console.png");
//   });
//
// A fenced block is one of these, and the test fails if any is left undone:
//
//   sh       commands, one to a line, given in a scratch folder that has a copy of examples/
//   text     lines that the commands above it in the section must have printed; "…" stands for anything
//   diff     a change to the file that is named just before it, as in "In `mine.yaml`:"
//   other    the whole of a file, which is named in the same way

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { parser } from "@lezer/markdown";
import { binary, root } from "./build";
import { test as base, expect } from "./harness";

/** Lists a page's fenced blocks, each with the heading above it and any file that is named for it. */
function blocksOf(markdown) {
  const source = (node) => markdown.slice(node.from, node.to);
  const blocks = [];
  let heading = "";
  for (let node = parser.parse(markdown).topNode.firstChild; node; node = node.nextSibling) {
    if (node.name.startsWith("ATXHeading")) heading = source(node).replace(/^#+ (\d+\. )?/, "");
    if (node.name !== "FencedCode") continue;
    blocks.push({
      heading,
      language: source(node.getChild("CodeInfo")),
      lines: source(node.getChild("CodeText")).split("\n"),
      file: source(node.prevSibling).match(/`([^`]+)`:$/)?.[1],
    });
  }
  return blocks;
}

const pattern = (line) => new RegExp(line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*"));

class Tutorial {
  constructor(
    name,
    readonly server,
  ) {
    this.markdown = readFileSync(join(root, "docs", name), "utf8");
    this.undone = blocksOf(this.markdown);
    cpSync(join(root, "examples"), server.file("examples"), { recursive: true });
  }

  /**
   * Does the blocks of the next section that has any, whose heading is given without its number, and
   * returns all that was printed. With `lastLink`, the section's last command is one that serves: it
   * takes the place of any that was serving, on a free port, and is left running once it has printed a match.
   */
  async section(heading, lastLink) {
    expect(this.undone[0]?.heading, "the next section with blocks").toBe(heading);
    const blocks = this.undone.filter((block) => block.heading === heading);
    this.undone = this.undone.slice(blocks.length);
    const last = blocks.findLast((block) => block.language === "sh");
    let output = "";
    for (const block of blocks) {
      const { language, lines, file } = block;
      if (language === "sh") {
        const serves = lastLink && block === last;
        for (const command of serves ? lines.slice(0, -1) : lines) output += this.#run(command);
        if (serves) output += await this.#serve(lines.at(-1), lastLink);
      } else if (language === "text") {
        for (const line of lines) expect(output).toMatch(pattern(line));
      } else {
        expect(file, `the file for a block of ${language} under “${heading}”`).toBeDefined();
        if (language === "diff") this.#change(file, lines);
        else this.server.write(file, `${lines.join("\n")}\n`);
      }
    }
    return output;
  }

  /** With SCREENSHOTS set, remakes one of the page's pictures, in docs/, from a page or a locator. */
  async picture(view, name, options) {
    expect(this.markdown).toContain(`](${name})`);
    const path = join(root, "docs", name);
    if (process.env.SCREENSHOTS) await view.screenshot({ path, ...options });
    expect(statSync(path).size).toBeLessThan(100_000);
  }

  /** A command must succeed, unless its comment is "# fails". */
  #run(command) {
    const env = { ...process.env, PATH: dirname(binary) + delimiter + process.env.PATH };
    const { status, stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${command}`], {
      cwd: this.server.dir,
      env,
      encoding: "utf8",
    });
    expect(status === 0, `whether this succeeds: ${command}\n${stdout}`).toBe(!/# fails\b/.test(command));
    return stdout;
  }

  /** The command's words are split at spaces, so it can have no quotes. */
  async #serve(command, lastLink) {
    await this.server.stop();
    const [, ...args] = command.replace(/\s+#.*/, "").split(/\s+/);
    const before = process.cwd();
    process.chdir(this.server.dir);
    return this.server.launch(args, lastLink).finally(() => process.chdir(before));
  }

  /** Replaces the first place that has the lines before the change. */
  #change(name, lines) {
    const without = (sign) =>
      lines
        .filter((line) => line[0] !== sign)
        .map((line) => line.slice(1))
        .join("\n");
    const text = readFileSync(this.server.file(name), "utf8");
    expect(text).toContain(without("+"));
    this.server.write(
      name,
      text.replace(without("+"), () => without("-")),
    );
  }
}

export const test = base.extend({
  /** Opens a page of docs/. */
  follow: async ({ server }, use, info) => {
    let tutorial = null;
    await use((name) => {
      tutorial = new Tutorial(name, server);
      return tutorial;
    });
    if (info.status === "passed") expect(tutorial.undone, "blocks that the test left undone").toEqual([]);
  },
});
