/** How much of a refused upload is thrown away, in bytes, and the longest pause in it, in milliseconds. */
const mostDiscarded = 32 << 20;
const longestPause = 1000;

/**
 * Sends a response at once, but ends it only when the client has stopped uploading. Closing a socket
 * with unread data resets it, and the client would see the reset instead of the response.
 */
export function linger(response: Response, upload: ReadableStream<Uint8Array> | null): Response {
  if (!upload) return response;
  const flush = (): Promise<void> => discard(upload.getReader()).catch(() => {}); // the client has gone
  return new Response(response.body?.pipeThrough(new TransformStream({ flush })), response);
}

async function discard(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  for (let size = 0; size < mostDiscarded; ) {
    const timer = setTimeout(() => reader.cancel().catch(() => {}), longestPause);
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    size += value.length;
  }
}
