// What every page has: the head, and the bar at the top. Addresses are relative, so the site works under any path.
import { escapeHtml } from "./markdown.js";

const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; base-uri 'none'";

/** `kind` is "playground" or "manual", and `root` leads from the page to the site's top. */
export function shell({ kind, root, title, script, tools = "", body }) {
  const link = (name, text, href) => `<a href="${href}"${name === kind ? ' aria-current="true"' : ""}>${text}</a>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="description" content="Optimize LLVM IR and Swift SIL in the browser, pass by pass, and see why.">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="${root}assets/icon.svg">
<link rel="stylesheet" href="${root}assets/${kind}.css">
<script src="${root}assets/theme.js"></script>
<script type="module" src="${root}assets/${script}.js"></script>
</head>
<body>
<header class="top">
  <span class="brand"><img src="${root}assets/icon.svg" alt="" width="22" height="22">optlet</span>
  <nav aria-label="Site">
    ${link("playground", "Playground", root || "./")}
    ${link("manual", "Manual", `${root}docs/index.html`)}
  </nav>
  ${tools}
  <button type="button" id="theme" class="quiet" aria-label="Switch between light and dark" title="Light or dark">
    <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5"/>
      <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor"/>
    </svg>
  </button>
</header>
${body}
</body>
</html>
`;
}
