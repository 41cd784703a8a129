import { api } from "./client";
import { parseReply } from "./json";

const NORMAL_CLOSURE = 1000;
const LOGIN_ENDED = 4401;
const ACCESS_ENDED = 4403;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

interface Listeners<T> {
  onMessage: (message: T) => void;
  /** Told `false` while the connection is lost, and `true` each time it opens. */
  onConnection?: (connected: boolean) => void;
}

/**
 * Keeps a websocket open until the server closes it normally or the returned function is called.
 * `path` is asked for on each attempt, so that it can say where to go on from.
 */
export function openSocket<T>(path: () => string, { onMessage, onConnection }: Listeners<T>): () => void {
  let socket: WebSocket;
  let wait = FIRST_WAIT_MS;
  let isWanted = true;

  function connect() {
    if (!isWanted) return;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path());
    socket.onopen = () => {
      wait = FIRST_WAIT_MS;
      onConnection?.(true);
    };
    socket.onmessage = (event: MessageEvent<string>) => onMessage(parseReply<T>(event.data));
    socket.onclose = ({ code }) => {
      if (code === NORMAL_CLOSURE) return;
      // What the page shows is no longer the user's to see.
      if (code === ACCESS_ENDED) return location.reload();
      onConnection?.(false);
      // This request waits for a new login.
      if (code === LOGIN_ENDED) api.get("me/").then(connect, connectLater);
      else connectLater();
    };
  }

  function connectLater() {
    setTimeout(connect, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  connect();
  return () => {
    isWanted = false;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
}
