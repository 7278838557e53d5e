import { Audited, Field } from 'keelson/core';
import { Column, Entity, JoinColumn, ManyToOne, PrimaryGeneratedColumn, type Relation } from 'typeorm';
import { type TriggerEvent, triggerEvents } from '../api.js';
import { Automation } from '../automations/automation.js';
import { BOOKKEEPING } from '../scripts/runnable.js';
import { Script } from '../scripts/script.entity.js';

/** Runs a script when something happens to a resource's records. */
@Entity('keelson_triggers')
@Audited({ exclude: BOOKKEEPING })
export class Trigger extends Automation {
  @PrimaryGeneratedColumn('uuid', { name: 'id', primaryKeyConstraintName: 'keelson_triggers_pkey' })
  id: string;

  @Field({ immutable: true })
  @ManyToOne(() => Script, { nullable: false })
  @JoinColumn({ name: 'script_id', foreignKeyConstraintName: 'keelson_triggers_script_id_fkey' })
  script: Relation<Script>;

  /** The resource's name, such as `deals`. */
  @Field()
  @Column('text', { name: 'resource' })
  resource: string;

  @Field({ choices: triggerEvents })
  @Column('text', { name: 'event' })
  event: TriggerEvent;

  /** Narrows `transitioned` to one transition. */
  @Field()
  @Column('text', { name: 'transition', nullable: true })
  transition: string | null;

  /** Narrows `changed` to changes of any of these fields. */
  @Field()
  @Column('jsonb', { name: 'fields', nullable: true })
  fields: string[] | null;
}
