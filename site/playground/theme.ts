// Applies the theme that the reader chose, before the page is first drawn. The manual loads it too.
const key = "optlet.theme";
const { dataset } = document.documentElement;

try {
  dataset.theme = localStorage.getItem(key) ?? "system";
} catch {
  dataset.theme = "system";
}

addEventListener("click", ({ target }) => {
  if (!(target as Element).closest("#theme")) return;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  dataset.theme = dataset.theme === other ? "system" : other;
  localStorage.setItem(key, dataset.theme);
});
