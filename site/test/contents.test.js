import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createOptletSync } from "../../js/dist/index.node.js";
import { read } from "./samples.js";

const dist = new URL("../dist/", import.meta.url);
const pages = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith(".html"));

test("every link within the site leads somewhere", () => {
  const dead = pages.flatMap((page) =>
    [...read(`../dist/${page}`).matchAll(/<(?:a|img) [^>]*?(?:href|src)="(?!\w+:|#v1)([^"]*)"/g)].flatMap(
      ([, link]) => {
        const url = new URL(link, new URL(page, dist));
        const found = existsSync(url) && (!url.hash || read(url).includes(`id="${url.hash.slice(1)}"`));
        return found ? [] : [`${page}: ${link}`];
      },
    ),
  );
  expect(dead).toEqual([]);
});

test("every pass has a page with a live example", () => {
  const lacking = createOptletSync()
    .listPasses()
    .map(({ name }) => name)
    .filter((name) => !/^(?:default|verify|print<.*)$/.test(name))
    .filter((name) => {
      const page = `docs/passes/${name}.html`;
      return !pages.includes(page) || !read(`../dist/${page}`).includes("<optlet-example");
    });
  expect(lacking).toEqual([]);
});
