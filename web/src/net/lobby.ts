import { useEffect, useRef, useState } from "preact/hooks";
import type { FromLobby, Error as Refusal, Status, ToLobby } from "../wire.gen";
import { Socket } from "./socket";

// A refresh keeps the ticket fresh, and its answer shows that the connection lives.
const refreshEvery = 15_000;

export interface Lobby {
  status?: Status;
  /** The connection has dropped, and is being made again. */
  lost?: boolean;
  /** Why the hub will not have this page back. */
  refused?: Refusal;
  /** Why the latest request did not work. */
  problem?: string;
  send(message: ToLobby): void;
}

export function useLobby(token: string): Lobby {
  const [state, setState] = useState<Omit<Lobby, "send">>({});
  const socket = useRef<Socket<FromLobby, ToLobby>>(null);

  useEffect(() => {
    let answered = true;
    const heartbeat = setInterval(() => {
      if (answered) lobby.send({ refresh: {} });
      else lobby.reconnect();
      answered = false;
    }, refreshEvery);
    const close = () => {
      clearInterval(heartbeat);
      lobby.close();
    };
    const lobby = new Socket<FromLobby, ToLobby>({
      target: () => ({ url: "ws/lobby", token }),
      lost: () => setState((s) => ({ ...s, lost: true })),
      message: ({ status, error }) => {
        answered = true;
        if (status) {
          setState((s) => ({ status, problem: s.lost ? undefined : s.problem }));
        } else if (error?.code === "denied" || error?.code === "replaced") {
          close();
          setState({ refused: error });
        } else if (error?.code === "internal") {
          setState((s) => ({ ...s, problem: error.message }));
        }
      },
    });
    socket.current = lobby;
    return close;
  }, [token]);

  const send = (message: ToLobby) => {
    if (message.commit) setState((s) => ({ ...s, problem: undefined }));
    socket.current?.send(message);
  };
  return { ...state, send };
}
