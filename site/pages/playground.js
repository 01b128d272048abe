// The playground's page, which the scripts in playground/ bring to life.
import { readPassCards, readViewCards } from "./contents.js";
import { escapeHtml } from "./markdown.js";
import { shell } from "./shell.js";

const tools = `<div class="actions">
  <button type="button" id="examples">Examples</button>
  <button type="button" id="open">Open file</button>
  <button type="button" id="share" class="primary">Share</button>
  <input type="file" id="file" hidden>
</div>`;

function toggle(id, text) {
  return `<label class="toggle" id="${id}-label"><input type="checkbox" id="${id}">${text}</label>`;
}

function card({ place, title, summary, links }) {
  const open = links.map(
    ({ fragment, name, language, about }) =>
      `<a class="example" href="#${fragment}" data-about="${escapeHtml(about)}" data-manual="${place}"><code>${escapeHtml(name)}</code> <small>${language}</small></a>`,
  );
  const name = escapeHtml(title);
  return `<li><h4>${name}</h4><a href="${place}" aria-label="Manual for ${name}">Manual</a>
<p>${escapeHtml(summary)}</p><div>${open.join("")}</div></li>`;
}

const input = `<section id="input" aria-label="Input">
  <div class="bar">
    <h2>Input</h2>
    <span id="optnone" hidden>${toggle("ignoreOptnone", "Ignore optnone")}</span>
    <select id="dialect" aria-label="Dialect">
      <option value="" id="recognized">Automatic</option>
      <option value="llvm">LLVM IR</option>
      <option value="sil">SIL</option>
    </select>
  </div>
  <div id="editor" class="pane"></div>
  <div id="problems" aria-live="polite"></div>
</section>`;

const result = `<section id="result" aria-label="Result" aria-busy="true" data-layout="diff">
  <div class="bar">
    <h2><label for="passes">Passes</label></h2>
    <input id="passes" placeholder="default" aria-describedby="passes-error" spellcheck="false" autocomplete="off"
      autocapitalize="off">
    <select id="add-pass" aria-label="Add a pass"><option value="">Add a pass</option></select>
    <select id="function" aria-label="Function" disabled></select>
  </div>
  <p id="passes-error" role="alert"></p>
  <div id="steps" role="radiogroup" aria-label="Step" aria-keyshortcuts="[ ]"></div>
  <div class="summary">
    <ul id="counts" aria-label="Counts before and after"></ul>
    <div id="step-tools" role="group" aria-label="This pass"></div>
    ${toggle("hideUnchanged", "Hide unchanged")}
  </div>
  <div class="tabs">
    <div id="views" role="radiogroup" aria-label="View"></div>
    ${toggle("sideBySide", "Side by side")}
    <button type="button" id="save-output">Save</button>
    ${toggle("hideDebug", "Hide debug info")}
  </div>
  <div id="about-view">
    <p id="caption"></p>
    <div id="parts" role="radiogroup" aria-label="Parts to show"></div>
    <div id="variants" role="group" aria-label="Heuristics to compare"></div>
  </div>
  <div id="stage" data-parts="both">
    <div id="earlier" class="pane"></div>
    <div id="code" class="pane"></div>
    <div id="graphs"></div>
    <div class="overlay">
      <div id="activity" hidden>
        <progress id="progress" aria-label="Progress"></progress>
        <span id="progress-text"></span>
        <button type="button" id="cancel">Cancel</button>
      </div>
      <div id="obstacle" role="status"></div>
    </div>
  </div>
</section>`;

const why = `<section class="why" aria-label="Why">
  <div>
    <h2>Why</h2>
    <span id="reasons-subject"></span>
    <button type="button" id="deselect" class="quiet" hidden>Show all</button>
  </div>
  <ul id="reasons" tabindex="0" aria-label="Reasons"></ul>
</section>`;

export async function render() {
  const body = `<main>
<h1>optlet playground</h1>
<noscript><p class="notice">The playground needs JavaScript. The manual and its examples do not.</p></noscript>
<div id="notices" role="status"></div>
<div id="workspace">
${input}
<div id="divider" role="separator" tabindex="0" aria-label="Width of the input" aria-orientation="vertical"
  aria-valuemin="15" aria-valuemax="60" aria-valuenow="34"></div>
${result}
${why}
</div>
<dialog id="gallery" aria-labelledby="gallery-title"><div>
  <div class="bar"><h2 id="gallery-title">Examples</h2><button type="button" class="quiet" aria-label="Close">×</button></div>
  <section id="shelf-section" hidden><h3>Your earlier drafts</h3><ul id="shelf"></ul></section>
  <section><h3>Passes</h3><ul class="cards">${(await readPassCards()).map(card).join("\n")}</ul></section>
  <section><h3>Views</h3><ul class="cards">${(await readViewCards()).map(card).join("\n")}</ul></section>
</div></dialog>
</main>`;
  return shell({ kind: "playground", root: "", title: "optlet playground", script: "playground", tools, body });
}
