/** All that the PostgreSQL store needs of a database. */
export interface Database {
  /** Joins the current unit of work, if there is one. A `hot` statement is prepared, where that is possible. */
  query<Row>(text: string, params?: unknown[], hot?: boolean): Promise<Row[]>;
  listen(channel: string, listener: (payload: string) => void): () => Promise<void>;
}
