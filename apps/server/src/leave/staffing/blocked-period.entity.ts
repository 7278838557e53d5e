import { Audited, Field } from 'keelson/core';
import { Column, Entity } from 'typeorm';
import { Group } from '../../people/groups/group.js';

/** Days on which leave is unwelcome. It warns, and refuses nothing. */
@Entity()
@Audited()
export class BlockedPeriod extends Group {
  @Field() @Column('date') startDate: string;
  @Field() @Column('date') endDate: string;
}
