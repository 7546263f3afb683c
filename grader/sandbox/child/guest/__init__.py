"""What the child needs on WebAssembly. It is imported when the component is built."""
