import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { Problems } from '../problems/problems.js';
import { Admission } from './admission.js';
import { Routes } from './routes.js';

/** Looks the sender up first, so that an app's own guards can use `callOf(request)`. */
@Injectable()
export class IdentityGuard implements CanActivate {
  constructor(
    @Inject(KEELSON_OPTIONS) private readonly options: KeelsonSettings,
    private readonly routes: Routes,
    private readonly admission: Admission,
    private readonly problems: Problems,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // The `actor` hook reads what the app's guards found, so it has to wait for the interceptor.
    const route = this.options.actor ? undefined : this.routes.of(context);
    if (!route) return true;
    try {
      await this.admission.identify(
        route,
        context.switchToHttp().getRequest(),
        context.switchToHttp().getResponse(),
      );
    } catch (error) {
      throw this.problems.from(error);
    }
    return true;
  }
}
