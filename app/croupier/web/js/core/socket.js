// The API's WebSocket: messages with their answers, and the pushes of a table that is followed.

import { ApiError, unreachable } from "./api.js";

const OPEN_MILLIS = 4000;
const ANSWER_MILLIS = 8000;

/** Resolves to `{ ask, closed }`, or to null if the socket cannot be opened. It closes when `signal` aborts. */
export function openSocket(signal, onPush) {
  const address = new URL("v1/socket", document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  const unanswered = new Map();
  let lastId = 0;
  let markClosed;
  const closed = new Promise((resolve) => (markClosed = resolve));

  // A dead connection can take minutes to report that it has closed, so nothing waits for that.
  function close() {
    socket.onmessage = null;
    socket.close();
    signal.removeEventListener("abort", close);
    markClosed();
  }

  /** Resolves to the answer's `data`, and throws a refusal as HTTP's is thrown. */
  async function ask(message) {
    if (socket.readyState !== WebSocket.OPEN) throw unreachable();
    const Id = ++lastId;
    const timeout = setTimeout(close, ANSWER_MILLIS);
    socket.send(JSON.stringify({ Id, ...message }));
    const answer = await new Promise((resolve) => unanswered.set(Id, resolve));
    clearTimeout(timeout);
    unanswered.delete(Id);
    if (!answer) throw unreachable();
    if (answer.Status !== 200) throw new ApiError(answer.Body.error, answer.Status, answer.Code);
    return answer.Body.data;
  }

  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if ("Status" in message) unanswered.get(message.Id)?.(message);
    else onPush(message);
  };
  socket.onclose = close;
  signal.addEventListener("abort", close);
  closed.then(() => unanswered.forEach((resolve) => resolve(null)));

  return new Promise((resolve) => {
    const timeout = setTimeout(close, OPEN_MILLIS);
    socket.onopen = () => {
      clearTimeout(timeout);
      resolve({ ask, closed });
    };
    closed.then(() => resolve(null));
  });
}
