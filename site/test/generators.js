// Two Markdown pipelines as their users set them up. Neither allows raw HTML.
import MarkdownIt from "markdown-it";
import rehypeStringify from "rehype-stringify";
import { remark } from "remark";
import remarkRehype from "remark-rehype";
import markdownItOptlet from "../../js/dist/markdown-it.node.js";
import remarkOptlet from "../../js/dist/remark.node.js";

export const generators = {
  remark: (value, options, path = "lesson.md") =>
    String(remark().use(remarkOptlet, options).use(remarkRehype).use(rehypeStringify).processSync({ value, path })),
  "markdown-it": (text, options, path = "lesson.md") =>
    new MarkdownIt().use(markdownItOptlet, options).render(text, { path }),
};
