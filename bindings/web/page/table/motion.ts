// The travel of pieces from a hand to the table. It follows the system's setting for motion.

import { useLayoutEffect, useRef } from "preact/hooks";

const TRAVEL = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };

/** Where the player's last piece was in the hand, which no longer shows it when it lands. */
let origin: DOMRect | undefined;

export function leavesHand(piece: string | null): void {
  origin = document.querySelector(`.hand [data-piece="${piece}"]`)?.getBoundingClientRect();
}

function centre({ x, y, width, height }: DOMRect): [number, number] {
  return [x + width / 2, y + height / 2];
}

/** A ref for a piece on the table, which flies in from the hand of `seat` when it first appears. */
export function useArrival(seat: number | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const piece = ref.current;
    const surface = piece?.parentElement;
    const hand = piece?.closest(".table, .replay")?.querySelector(`[data-seat="${seat}"]`);
    if (!piece || !surface || !hand || matchMedia("(prefers-reduced-motion)").matches) return;
    const from = centre((seat === 1 && origin) || hand.getBoundingClientRect());
    const to = centre(piece.getBoundingClientRect());
    const zoom = surface.getBoundingClientRect().width / surface.offsetWidth;
    const away = from.map((start, axis) => `${(start - to[axis]) / zoom}px`).join(" ");
    piece.animate({ translate: [away, "0 0"], scale: [seat === 1 ? 1.2 : 0.4, 1] }, TRAVEL);
    origin = undefined;
  }, []);
  return ref;
}
