import { createTheme, type CSSVariablesResolver, darken } from '@mantine/core';

/** The list itself scrolls, so that assistive technology knows the input's arrow keys reach all of it. */
const scrollingList = {
  defaultProps: { withScrollArea: false },
  styles: { options: { maxHeight: 240, overflowY: 'auto' } },
};

export const theme = createTheme({
  primaryColor: 'keel',
  primaryShade: 7,
  colors: {
    keel: [
      '#eef5fa',
      '#dceaf4',
      '#b7d3e8',
      '#8fbadb',
      '#6ba3cf',
      '#4a8cc0',
      '#2f74ab',
      '#1f6197',
      '#19507e',
      '#143f63',
    ],
    dark: [
      '#dde2e8',
      '#b9c1cb',
      '#9aa4b1',
      '#6b7684',
      '#39424e',
      '#2c343f',
      '#222932',
      '#1a2028',
      '#141920',
      '#0e1217',
    ],
  },
  black: '#1b2430',
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  headings: {
    fontWeight: '620',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.3' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.4' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.4' },
      h4: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
  fontSizes: { md: '0.9375rem' },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 550, radius: 'sm' } },
    // Mantine centres it in a transition, which does not run for those who prefer reduced motion.
    Button: { styles: { loader: { transform: 'translate(-50%, -50%)' } } },
    Menu: { defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { centered: true } },
    // Its <header> would otherwise be a second banner of the page.
    ModalHeader: { defaultProps: { role: 'none' } },
    DrawerHeader: { defaultProps: { role: 'none' } },
    Select: scrollingList,
    MultiSelect: scrollingList,
    Popover: { defaultProps: { shadow: 'md' } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'error', 'description'] } },
  },
});

/** How far each of Mantine's hues must be darkened to reach a contrast of 4.5 as text or behind white text. */
const DARKENING = {
  red: 0.05,
  green: 0.15,
  teal: 0.1,
  cyan: 0.05,
  lime: 0.25,
  yellow: 0.36,
  orange: 0.2,
  blue: 0,
};

export const readableColors: CSSVariablesResolver = ({ colors }) => {
  const light: Record<string, string> = {
    '--mantine-color-dimmed': '#5a6572',
    '--mantine-color-placeholder': '#6b7684',
    '--mantine-color-error': darken(colors.red[9], DARKENING.red),
  };
  const dark: Record<string, string> = {
    '--mantine-color-placeholder': colors.dark[2],
    '--mantine-color-anchor': 'var(--mantine-color-keel-3)',
    '--mantine-color-keel-light': '#1f3a54',
    '--mantine-color-keel-light-hover': '#26486a',
    '--mantine-color-gray-light': colors.dark[5],
    '--mantine-color-error': colors.red[4],
  };

  for (const [hue, amount] of Object.entries(DARKENING)) {
    const deep = darken(colors[hue]![9], amount);
    const name = `--mantine-color-${hue}`;
    for (const scheme of [light, dark]) {
      scheme[`${name}-filled`] = deep;
      scheme[`${name}-filled-hover`] = darken(deep, 0.1);
    }
    for (const use of ['text', 'outline', 'light-color']) light[`${name}-${use}`] = deep;
  }
  return { variables: {}, light, dark };
};
