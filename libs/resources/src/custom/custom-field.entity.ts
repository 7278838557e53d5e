import { MaxLength } from 'class-validator';
import { Audited, Field } from 'keelson/core';
import { Column, Entity, PrimaryGeneratedColumn, Unique, VersionColumn } from 'typeorm';
import { type CustomFieldType, customFieldTypes, type MaskStyle } from '../../../core/src/api.js';
import type { FieldDefinition } from '../../../core/src/internal.js';

/** A field that an admin has added to a resource. */
@Entity('keelson_custom_fields', { synchronize: false })
@Unique('keelson_custom_fields_model_name_key', ['model', 'name'])
@Audited()
export class CustomField implements FieldDefinition {
  @PrimaryGeneratedColumn('increment', { name: 'id', primaryKeyConstraintName: 'keelson_custom_fields_pkey' })
  id: number;

  @VersionColumn({ name: 'version', default: 1 })
  version: number;

  @Field({ immutable: true })
  @Column('text', { name: 'resource' })
  resource: string;

  /** The resource's entity, which is all that its table's trigger knows. */
  @Column('text', { name: 'model' })
  model: string;

  @Field()
  @MaxLength(80)
  @Column('text', { name: 'label' })
  label: string;

  @Field({ immutable: true })
  @Column('text', { name: 'name' })
  name: string;

  @Field({ choices: customFieldTypes })
  @Column('text', { name: 'type' })
  type: CustomFieldType;

  @Field()
  @Column('jsonb', { name: 'choices', nullable: true })
  choices: string[] | null;

  @Field()
  @Column('boolean', { name: 'required', default: false })
  required: boolean;

  @Field({ inGrid: false })
  @Column('boolean', { name: 'personal', default: true })
  personal: boolean;

  @Field({ choices: ['full', 'last4', 'email'] })
  @Column('text', { name: 'mask', nullable: true })
  mask: MaskStyle | null;

  @Field({ inGrid: false })
  @Column('text', { name: 'permission', nullable: true })
  permission: string | null;

  @Field()
  @Column('boolean', { name: 'archived', default: false })
  archived: boolean;
}
