// Puts the playground together. The editor's text is the one truth, and all else follows it.

import { Editor } from "./editor.js";
import { Levels } from "./levels.js";
import { Stage } from "./stage.js";
import { download, linkTo, linked, store, stored, textOf } from "./storage.js";
import { Task } from "./task.js";
import { Tools } from "./tools.js";

/** The milliseconds without a change after which the text is read again. */
const PAUSE = 120;

const [chooser, samples] = [byId("puzzle", HTMLSelectElement), byId("sample", HTMLSelectElement)];
const [options, picker] = [byId("options", HTMLInputElement), byId("file", HTMLInputElement)];
const notice = byId("notice", HTMLElement);

/** @type {Puzzle[]} */
let puzzles = [];
let [puzzle, fileName, timer] = ["", "", 0];
let [isPainting, isStored] = [false, true];

/** @returns {Source} */
const source = () => ({ puzzle, text: editor.text, options: options.value });
const editor = new Editor(byId("editor", HTMLElement), changed);
const levels = new Levels(editor, chooseLevel, (name) => take({ ...source(), puzzle: name, options: "" }));
const stage = new Stage(source, painted, (isBack) => editor.undo(isBack));
const tools = new Tools(() => ({ source: source(), level: levels.chosen }), (text) => editor.replace(text));

function keep() {
  const draft = { options: options.value, level: levels.chosen };
  // Where room is short, the text matters more than its history.
  isStored = store(`draft ${puzzle}`, { ...draft, editor: editor.save() }) || store(`draft ${puzzle}`, { ...draft, text: editor.text });
  store("puzzle", puzzle);
  if (!isStored) notice.textContent = "This browser cannot store the text, so save it as a file before you leave.";
}

function changed() {
  // The board has already drawn what it painted, and can go on from a level that is not yet whole.
  const reopens = !isPainting;
  notice.replaceChildren();
  keep();
  levels.forget();
  tools.clear();
  if (reopens) stage.close();
  clearTimeout(timer);
  timer = setTimeout(() => {
    levels.solve(source());
    if (reopens) stage.open(source(), levels.chosen);
  }, PAUSE);
}

/** @param {string} text */
function painted(text) {
  isPainting = true;
  editor.replace(text);
  isPainting = false;
}

function chooseLevel() {
  keep();
  tools.clear();
  stage.open(source(), levels.chosen);
}

/**
 * A sample's name is followed by the options that it needs.
 * @param {Puzzle} owner
 * @param {number} place
 * @returns {Source}
 */
function sampleOf(owner, place) {
  const [name, text] = owner.samples[place] ?? ["", ""];
  return { puzzle: owner.name, text, options: name.split(" --set ").slice(1).join(" ") };
}

/**
 * Each puzzle has a text of its own, which begins as its first sample.
 * @param {Puzzle} next
 */
function choosePuzzle(next) {
  const draft = stored(`draft ${next.name}`) ?? sampleOf(next, 0);
  [puzzle, chooser.value, fileName] = [next.name, next.name, `${next.name}.txt`];
  [options.value, options.placeholder, levels.chosen] = [draft.options, next.options, draft.level ?? 0];
  byId("options-row", HTMLElement).hidden = next.options === "";
  byId("about", HTMLElement).textContent = next.about;
  samples.replaceChildren(...["Samples", ...next.samples.map(([name]) => name.split(" ")[0])].map((name) => html("option", {}, [name])));
  samples.hidden = next.samples.length === 0;
  tools.offer(next.engines);
  editor.load(draft.editor, draft.text ?? next.samples[0]?.[1] ?? "");
  changed();
}

/**
 * Puts a text from elsewhere in the editor, where undo brings the old one back.
 * @param {Source} next
 */
function take(next, level = 0) {
  const wanted = puzzles.find(({ name }) => name === next.puzzle);
  if (!wanted) throw new Error(`this playground has no puzzle ${next.puzzle}`);
  if (wanted.name !== puzzle) choosePuzzle(wanted);
  [options.value, levels.chosen] = [next.options, level];
  editor.replace(next.text);
  changed();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    take({ ...source(), text: await textOf(file) });
    fileName = file.name;
  } catch (error) {
    notice.textContent = `${file.name} was not opened: ${/** @type {Error} */ (error).message}.`;
  }
}

async function followLink() {
  try {
    const link = await linked();
    if (!link) return;
    take(link.source, link.level);
    // A reload must show what has been typed since, and not the link again.
    history.replaceState(null, "", location.pathname + location.search);
  } catch {
    notice.textContent = "The link was not opened: it is cut short, too large, or for another playground.";
  }
}

async function share() {
  const link = html("input", { type: "text", readonly: "", "aria-label": "The link", value: await linkTo(source(), levels.chosen) });
  notice.replaceChildren("This link holds the text:", link);
  link.select();
}

/** @param {Puzzle[]} all */
function begin(all) {
  puzzles = all;
  chooser.replaceChildren(...all.map(({ name }) => html("option", {}, [name])));
  choosePuzzle(all.find(({ name }) => name === stored("puzzle")) ?? all[0]);
  void followLink();

  chooser.addEventListener("change", () => {
    if (isStored || confirm("The text is not stored. Leave it?")) choosePuzzle(all[chooser.selectedIndex]);
    else chooser.value = puzzle;
  });
  samples.addEventListener("change", () => {
    if (samples.selectedIndex > 0) take(sampleOf(all[chooser.selectedIndex], samples.selectedIndex - 1));
  });
  samples.addEventListener("blur", () => (samples.selectedIndex = 0));
  options.addEventListener("input", changed);
  picker.addEventListener("change", () => openFile(picker.files?.[0]).then(() => (picker.value = "")));
  byId("open", HTMLElement).addEventListener("click", () => picker.click());
  byId("save", HTMLElement).addEventListener("click", () => download(fileName, editor.text));
  byId("share", HTMLElement).addEventListener("click", share);
  byId("skip", HTMLElement).addEventListener("click", (event) => {
    event.preventDefault();
    stage.focus();
  });
  addEventListener("hashchange", followLink);
  addEventListener("beforeunload", (event) => isStored || event.preventDefault());
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    void openFile(event.dataTransfer?.files[0]);
  });
}

new Task().run("catalog", ({ puzzles: all, failure }) => {
  if (all) begin(all);
  if (failure !== undefined) notice.textContent = failure;
});
