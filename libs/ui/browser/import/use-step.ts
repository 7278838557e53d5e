import { useEffect, useEffectEvent } from 'react';
import { useNavigate, useSearchParams } from 'react-router';

interface Step {
  /** From 0. */
  step: number;
  goTo: (step: number, options?: { replace: boolean }) => void;
  back: () => void;
}

/** Keeps the wizard's step in the address, so that the browser's Back goes one step back. */
export function useStep(furthest: number): Step {
  const [search, setSearch] = useSearchParams();
  const navigate = useNavigate();
  const wanted = Math.max(Number(search.get('step')) - 1, 0) || 0;
  const goTo: Step['goTo'] = (step, options) =>
    setSearch(step > 0 ? { step: String(step + 1) } : {}, options);
  // A reload or a link can name a step, but has no file.
  const startOver = useEffectEvent(() => wanted > 0 && goTo(0, { replace: true }));
  useEffect(() => void startOver(), []);
  return { step: Math.min(wanted, furthest), goTo, back: () => void navigate(-1) };
}
