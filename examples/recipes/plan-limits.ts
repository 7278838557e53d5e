import { Injectable, Module } from '@nestjs/common';
import { type Limits, SchedulerLimits } from 'keelson/scheduler';

const plans: Record<string, Limits> = {
  free: { schedules: 1, monthlyRuns: 100 },
  team: { schedules: 5, monthlyRuns: 5_000 },
  business: { schedules: 30, monthlyRuns: 100_000 },
  enterprise: {},
};

@Injectable()
class PlanLimits extends SchedulerLimits {
  current(): Limits {
    return plans[process.env.PLAN ?? 'free'] ?? plans.free;
  }
}

@Module({ providers: [{ provide: SchedulerLimits, useClass: PlanLimits }] })
export class PlansModule {}
