/** A person as a provider describes them. Every passport strategy succeeds with one. */
export interface Identity {
  /** With `subject`, it identifies the person for good; names and addresses can change. */
  readonly issuer: string;
  readonly subject: string;
  /** The login name. */
  readonly name?: string;
  readonly displayName?: string;
  /** Present only if the provider vouches for it. */
  readonly verifiedEmail?: string;
  /** The roles that the provider gives. Absent when it says nothing about them. */
  readonly roles?: readonly string[];
  /** When the provider said all this, if not just now. */
  readonly assertedAt?: Date;
  /** When the person last proved who they are. Absent when that is unknown. */
  readonly authenticatedAt?: Date;
}
