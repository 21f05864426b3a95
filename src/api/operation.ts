import type * as v from 'valibot'

export interface Operation<Schema extends v.GenericSchema = v.GenericSchema, Result = unknown> {
  input: Schema
  /** Never set: it only carries the result's type. */
  result?: Result
}

/** `returning<Result>()(schema)`, curried so that the schema's type is still inferred. */
export function returning<Result>(): <Schema extends v.GenericSchema>(input: Schema) => Operation<Schema, Result> {
  return (input) => ({ input })
}
