import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

/** Runs the slidebase command, and returns its lines. */
export function command(args, boards = []) {
  const input = boards.map((board) => `${board}\n`).join("");
  const program = process.env.SLIDEBASE_COMMAND ?? "slidebase";
  const printed = execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 26 });
  return printed.split("\n").slice(0, -1);
}

/** A directory that lasts as long as the test. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "slidebase-"));
  after(() => rmSync(directory, { recursive: true }));
  return directory;
}
