export interface ChartProps {
  /** Names the picture for screen readers. */
  label: string;
  /** `columns` and `stacked` stand side by side, as months do. `bars` lie below each other, which suits long names. */
  kind: 'columns' | 'stacked' | 'bars';
  categories: string[];
  /** Each has a value for every category. Null draws nothing. */
  series: { label: string; values: (number | null)[] }[];
  /** Writes a value in full. Without it, as a number in the user's language. */
  format?: (value: number) => string;
  /** Called with the indexes of the bar that was clicked. */
  onSelect?: (category: number, series: number) => void;
}
