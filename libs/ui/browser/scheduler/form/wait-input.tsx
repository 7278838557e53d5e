import { NativeSelect, NumberInput, SimpleGrid } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useMessages } from '../messages.js';

const UNITS = { days: 86_400, hours: 3600, minutes: 60, seconds: 1 };
type Unit = keyof typeof UNITS;

interface WaitInputProps {
  seconds?: number;
  error?: string;
  onChange: (seconds: number | undefined) => void;
}

export function WaitInput({ seconds = 0, error, onChange }: WaitInputProps): ReactNode {
  const t = useMessages();
  const units = Object.keys(UNITS) as Unit[];
  const [chosen, setChosen] = useState<Unit>();
  const fitting = units.filter((each) => seconds % UNITS[each] === 0);
  const unit = chosen && fitting.includes(chosen) ? chosen : seconds ? (fitting[0] as Unit) : 'minutes';

  function change(amount: number, of: Unit): void {
    setChosen(of);
    onChange(amount * UNITS[of] || undefined);
  }

  return (
    <SimpleGrid cols={2}>
      <NumberInput
        label={t.waitFirst}
        hideControls
        allowDecimal={false}
        allowNegative={false}
        value={seconds / UNITS[unit] || ''}
        error={error}
        onChange={(amount) => change(Number(amount), unit)}
      />
      <NativeSelect
        label={t.unit}
        data={units.map((value) => ({ value, label: t.units[value] }))}
        value={unit}
        onChange={({ currentTarget }) => change(seconds / UNITS[unit], currentTarget.value as Unit)}
      />
    </SimpleGrid>
  );
}
