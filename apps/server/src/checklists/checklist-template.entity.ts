import { ArrayMaxSize, ArrayMinSize } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity, OneToMany, type Relation } from 'typeorm';
import { Group } from '../people/groups/group.js';
import { ChecklistItem } from './checklist-item.entity.js';
import { type Kind, kinds } from './kinds.js';

/** What has to be done when someone joins or leaves. A person gets the tasks of every template that applies. */
@Entity()
@Audited()
export class ChecklistTemplate extends Group {
  @Field({ choices: kinds }) @Column('text') kind: Kind;

  @Field()
  @OneToMany(() => ChecklistItem, (item) => item.template)
  @ArrayMinSize(1)
  @ArrayMaxSize(100)
  items: Relation<ChecklistItem>[];
}
