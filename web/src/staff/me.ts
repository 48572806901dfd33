import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Me } from "../wire.gen";

export const Signed = createContext<Me>({ rights: [] });

/** Says what is worth showing. It is the server that enforces rights. */
export function useMay(): (right: Me["rights"][number]) => boolean {
  const { rights } = useContext(Signed);
  return (right) => rights.includes(right);
}
