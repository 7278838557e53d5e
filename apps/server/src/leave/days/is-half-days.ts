import { ValidateBy } from 'class-validator';

/** Leave is counted in half days, which a float holds exactly. */
export function IsHalfDays(): PropertyDecorator {
  return ValidateBy({
    name: 'halfDays',
    validator: { validate: (days: unknown) => typeof days === 'number' && Number.isInteger(days * 2) },
  });
}
