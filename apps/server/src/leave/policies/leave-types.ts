import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Translator, UnitOfWork } from 'keelson/core';
import { Repository } from 'typeorm';
import { LeaveType, nameOfType } from './leave-type.entity.js';

@Injectable()
export class LeaveTypes {
  constructor(
    @InjectRepository(LeaveType) private readonly types: Repository<LeaveType>,
    private readonly translator: Translator,
    private readonly unit: UnitOfWork,
  ) {}

  async byCode(): Promise<Map<string, LeaveType>> {
    return new Map((await this.types.find()).map((type) => [type.code, type]));
  }

  /** The type of a stored request, which a foreign key keeps in existence. */
  of({ typeCode }: { typeCode: string }): Promise<LeaveType> {
    return this.types.findOneByOrFail({ code: typeCode });
  }

  name(type: LeaveType, locale = this.unit.call.locale): string {
    return nameOfType(type, this.translator.languageOf(locale));
  }
}
