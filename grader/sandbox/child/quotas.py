"""What the operating system lets one submission have, besides time and memory."""

MAX_TASKS = 32
MAX_DESCRIPTORS = 64
MAX_FILE_BYTES = 16 * 2**20
# In the scratch folder, beyond the student's own data files.
MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 1000
