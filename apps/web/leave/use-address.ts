import { useSearchParams } from 'react-router';
import { isComplete, today } from './dates.js';

type Change = (values: Record<string, string | null>) => void;

/** A page's choices, kept in its address so that it can be bookmarked. */
export function useAddress(): { parameters: URLSearchParams; month: string; change: Change } {
  const [parameters, setParameters] = useSearchParams();
  const month = parameters.get('month');
  const change: Change = (values) => {
    const entries = Object.entries({ ...Object.fromEntries(parameters), ...values });
    setParameters(
      entries.filter((entry): entry is [string, string] => Boolean(entry[1])),
      { replace: true },
    );
  };
  return { parameters, month: isComplete(month) ? month.slice(0, 7) : today().slice(0, 7), change };
}
