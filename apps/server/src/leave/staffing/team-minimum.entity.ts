import { Max, Min } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity } from 'typeorm';
import { Group } from '../../people/groups/group.js';

/** How many of a group should be at work at any time. It warns, and refuses nothing. */
@Entity()
@Audited()
export class TeamMinimum extends Group {
  @Field() @Column('integer') @Min(1) @Max(1000) people: number;
}
