// Where a text is kept: in the browser, in a link or in a file.

/** The most that is opened, from a file or a link. */
const MOST_BYTES = 16 << 20;
const TOO_LARGE = "it is larger than 16 MiB";

/** @param {string} name */
const keyOf = (name) => `statewalk ${location.pathname.replace(/index\.html$/, "")} ${name}`;

/**
 * Keeps `value` for this tab, and for the next one to be opened. Says whether there was room.
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * An address that holds `source` after its `#`, which no server is sent.
 * @param {Source} source
 * @param {number} level
 */
export async function linkTo({ puzzle, text, options }, level) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return new URL(`#${new URLSearchParams({ puzzle, options, level: String(level + 1), text: letters })}`, location.href).href;
}

/**
 * What the address holds, if it is such a link.
 * @returns {Promise<{source: Source, level: number} | null>}
 */
export async function linked() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [puzzle, letters] = [fields.get("puzzle"), fields.get("text")];
  if (puzzle === null || letters === null) return null;
  let bytes = 0;
  const bounded = new TransformStream({
    transform(chunk, next) {
      if ((bytes += chunk.length) > MOST_BYTES) throw new Error(TOO_LARGE);
      next.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0))]);
  const text = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).text();
  const level = Math.max(1, Number.parseInt(fields.get("level") ?? "") || 1) - 1;
  return { source: { puzzle, text, options: fields.get("options") ?? "" }, level };
}

/**
 * A `FileReader` heeds a byte order mark, which `File.text` does not.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(TOO_LARGE);
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(file);
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
