// Serves site/dist to this computer, on PORT or 8000.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const files = sirv(fileURLToPath(new URL("dist", import.meta.url)), { dev: true });
const server = createServer(files).listen(Number(process.env.PORT ?? 8000), "127.0.0.1", () => {
  console.log(`The playground is at http://127.0.0.1:${server.address().port}/, and the manual under docs/.`);
});
