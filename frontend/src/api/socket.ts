import { api } from "./client";
import { parseReply } from "./json";

const NORMAL_CLOSURE = 1000;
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

  function connect(isInDoubt = false) {
    if (!isWanted) return;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path());
    socket.onopen = () => {
      wait = FIRST_WAIT_MS;
      isInDoubt = false;
      onConnection?.(true);
    };
    socket.onmessage = (event: MessageEvent<string>) => onMessage(parseReply<T>(event.data));
    socket.onclose = ({ code }) => {
      if (code === NORMAL_CLOSURE) return;
      // Refused to someone who is logged in: what the page shows is no longer theirs to see.
      if (isInDoubt) return location.reload();
      onConnection?.(false);
      // If it is the login that ended, this request waits for a new one.
      if (code === ACCESS_ENDED) api.get("me/").then(() => connect(true), connectLater);
      else connectLater();
    };
  }

  function connectLater() {
    setTimeout(() => connect(), wait);
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  connect();
  return () => {
    isWanted = false;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
}
