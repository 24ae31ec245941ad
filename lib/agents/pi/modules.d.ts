// Pi resolves these to its own copies when it loads the extension.
declare module '@earendil-works/pi-coding-agent' {
  export const createBashToolDefinition: import('./api').Host['createBashToolDefinition'];
  export const createLocalBashOperations: import('./api').Host['createLocalBashOperations'];
}

declare module '@earendil-works/pi-tui' {
  export const parseKey: import('./api').Host['parseKey'];
  export const truncateToWidth: import('./api').Host['truncateToWidth'];
}
