import { type DynamicModule, Inject, Module, type OnModuleInit } from '@nestjs/common';
import { ApplicationConfig, HttpAdapterHost } from '@nestjs/core';
import { serveUi } from './serve-ui.js';
import { ConfigurableModuleClass, settleOptions, UI_OPTIONS, type UiOptions } from './ui.options.js';

/** Serves the browser app. Its files and its empty page are public; all data comes from the API. */
@Module({})
export class UiModule extends ConfigurableModuleClass implements OnModuleInit {
  constructor(
    @Inject(UI_OPTIONS) private readonly options: UiOptions,
    private readonly host: HttpAdapterHost,
    private readonly application: ApplicationConfig,
  ) {
    super();
  }

  static override forRoot = (options: UiOptions = {}): DynamicModule => super.forRoot(options);

  /** Nest has registered every controller by now, so the app's own routes come first. */
  onModuleInit(): void {
    const settings = settleOptions(this.options, this.application.getGlobalPrefix());
    // A worker or a command has no HTTP server.
    this.host.httpAdapter?.use(serveUi(settings));
  }
}
