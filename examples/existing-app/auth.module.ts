import { type ExecutionContext, Injectable, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AuthGuard, PassportStrategy } from '@nestjs/passport';
import type { Request } from 'express';
import { ExtractJwt, Strategy } from 'passport-jwt';

export const JWT_SECRET = 'what this app has always signed with';

export interface User {
  sub: string;
  username: string;
  scopes: string[];
}

@Injectable()
class JwtStrategy extends PassportStrategy(Strategy) {
  constructor() {
    super({ jwtFromRequest: ExtractJwt.fromAuthHeaderAsBearerToken(), secretOrKey: JWT_SECRET });
  }

  validate(user: User): User {
    return user;
  }
}

@Injectable()
class JwtGuard extends AuthGuard('jwt') {
  override canActivate(context: ExecutionContext) {
    const { path } = context.switchToHttp().getRequest<Request>();
    return path === '/status' || super.canActivate(context);
  }
}

/** The app's own sign-in. It knows nothing of Keelson. */
@Module({ providers: [JwtStrategy, { provide: APP_GUARD, useClass: JwtGuard }] })
export class AuthModule {}
