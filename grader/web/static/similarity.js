"use strict";

// Only the page that waits for a comparison loads this.
setTimeout(() => location.reload(), 3000);
