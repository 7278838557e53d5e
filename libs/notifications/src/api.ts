/** `GET /_keelson/mail`, newest first. The route exists for apps that show mail on a page instead of sending it. */
export interface MailJson {
  id: string;
  to: string;
  subject: string;
  text: string;
  createdAt: string;
}
