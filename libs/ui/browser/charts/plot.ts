import type { ReactNode } from 'react';
import type { Span } from './scale.js';

/** About the width of a character of the labels. SVG cannot wrap or cut text by itself. */
export const CHARACTER = 7;

export type DrawBar = (span: Span, box: { x: number; y: number; width: number; height: number }) => ReactNode;

export interface PlotProps {
  label: string;
  width: number;
  categories: string[];
  spans: Span[];
  /** How many bars a category has beside each other. */
  lanes: number;
  write: (value: number) => string;
  bar: DrawBar;
}

export function widthOf(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0) * CHARACTER;
}
