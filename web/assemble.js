// The second half of build.sh: lays out the package and the page around the compiled library.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";

const [PACKAGE, SITE] = ["build/wasm/package", "build/web"];
/** Copied to the top of the site, with the version filled in. */
const ENTRIES = ["index.html", "manifest.webmanifest", "offline.js"];

/**
 * Each English text of a PO file, with its translation.
 * @param {string} path
 */
function catalogueOf(path) {
  const unwrapped = readFileSync(path, "utf8").replace(/"\r?\n"/g, "");
  const entries = unwrapped.matchAll(/^msgid (".+")\s+(?:msgid_plural .*\s+)?msgstr\S* (".+")/gm);
  return [...entries].map(([, english, translated]) => JSON.parse(`[${english},${translated}]`));
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
  );
}

function assemblePackage() {
  cpSync("web/module", PACKAGE, { recursive: true });
  cpSync("LICENSE", `${PACKAGE}/LICENSE`);
  // The format is gzip's, but zopfli packs it a twentieth tighter.
  const binary = execFileSync("zopfli", ["-c", "build/wasm/web/douse.wasm"]);
  writeFileSync(`${PACKAGE}/binary.js`, `export default "${binary.toString("base64")}";\n`);
  rmSync(`${PACKAGE}/binary.d.ts`);
}

function assembleSite() {
  const draft = `${SITE}/draft`;
  cpSync("web/page", `${draft}/page`, { recursive: true });
  for (const name of readdirSync(PACKAGE).filter((name) => name.endsWith(".js")))
    cpSync(`${PACKAGE}/${name}`, `${draft}/module/${name}`);
  writeFileSync(`${draft}/page/zh.json`, JSON.stringify(catalogueOf("po/zh/page.po")));

  const checksum = createHash("sha256");
  for (const path of [...filesIn(draft).sort(), ...ENTRIES.map((name) => `web/${name}`)])
    checksum.update(path).update(readFileSync(path));
  const version = checksum.digest("hex").slice(0, 12);
  renameSync(draft, `${SITE}/${version}`);

  const files = filesIn(`${SITE}/${version}`).map((path) => path.slice(SITE.length + 1));
  for (const name of ENTRIES) {
    const text = readFileSync(`web/${name}`, "utf8")
      .replaceAll('"page/', `"${version}/page/`)
      .replace("@VERSION@", version)
      .replace("@FILES@", files.join(" "));
    writeFileSync(`${SITE}/${name}`, text);
  }
}

for (const folder of [PACKAGE, SITE]) rmSync(folder, { recursive: true, force: true });
assemblePackage();
assembleSite();
