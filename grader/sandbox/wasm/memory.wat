;; What the guest needs of its own memory, and Python cannot do. It is linked beside CPython.
(module
  (@dylink.0 (mem-info (memory 256 2) (table 1 0)) (needed "libc.so" "libpython3.14.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $data i32))
  (import "env" "__table_base" (global $functions i32))
  (import "env" "__stack_pointer" (global $stack_pointer (mut i32)))
  (import "GOT.mem" "__stack_low" (global $stack_low (mut i32)))
  (import "GOT.mem" "__stack_high" (global $stack_high (mut i32)))
  (import "env" "__wasi_init_tp" (func $read_stack_bounds))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (import "env" "PyLong_FromLong" (func $integer (param i32) (result i32)))
  (import "env" "PyModule_Create2" (func $module (param i32 i32) (result i32)))

  ;; Sizes are in pages of 64 kB. 256 of them hold 25,000 calls that each pass through C.
  (global $stack_pages i32 (i32.const 256))
  ;; How many pages there were when the copy was made. The copy starts right after them.
  (global $saved (mut i32) (i32.const 0))
  ;; The pages that the allocator does not know of: the copy, and what forgotten calls grew by.
  (global $lost (mut i32) (i32.const 0))

  ;; At 0, the variable. At 32 and 48, two names. At 64, a PyMethodDef, and at 128 a PyModuleDef.
  (data (global.get $data) "PYTHONHASHSEED=0\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00"
    "wasm_memory\00\00\00\00\00" "pages\00")
  (elem (global.get $functions) func $pages_for_python)

  (func $bytes (param $pages i32) (result i32) (i32.shl (local.get $pages) (i32.const 16)))
  (func $at (param $offset i32) (result i32) (i32.add (global.get $data) (local.get $offset)))

  ;; This runs before Python starts, which is the only time to choose its hash seed and its stack.
  (func (export "_initialize")
    (drop (call $putenv (global.get $data)))
    (global.set $stack_low (call $bytes (memory.grow (global.get $stack_pages))))
    (global.set $stack_high (call $bytes (memory.size)))
    (global.set $stack_pointer (global.get $stack_high))
    (call $read_stack_bounds))

  ;; Copies all but the stack, which is empty between two calls from the host. Gives the size of
  ;; the copy, or 0 if there is no room for it.
  (func (export "save") (result i32)
    (local $size i32)
    (local.set $size (memory.size))
    (if (i32.lt_s (memory.grow (local.get $size)) (i32.const 0)) (then (return (i32.const 0))))
    (global.set $saved (local.get $size))
    (call $copy (call $bytes (local.get $size)) (i32.const 0))
    (global.set $lost (local.get $size))
    (global.get $lost))

  ;; Gives $lost.
  (func (export "restore") (result i32)
    (call $copy (i32.const 0) (call $bytes (global.get $saved)))
    (global.set $lost (i32.sub (memory.size) (global.get $saved)))
    (global.get $lost))

  (func $copy (param $to i32) (param $from i32)
    (memory.copy (local.get $to) (local.get $from) (global.get $stack_low))
    (memory.copy
      (i32.add (local.get $to) (global.get $stack_high))
      (i32.add (local.get $from) (global.get $stack_high))
      (i32.sub (call $bytes (global.get $saved)) (global.get $stack_high))))

  (func $pages_for_python (param i32 i32) (result i32)
    (call $integer (i32.sub (memory.size) (global.get $lost))))

  (func (export "PyInit_wasm_memory") (result i32)
    (i32.store (call $at (i32.const 64)) (call $at (i32.const 48)))    ;; ml_name
    (i32.store (call $at (i32.const 68)) (global.get $functions))      ;; ml_meth
    (i32.store (call $at (i32.const 72)) (i32.const 4))                ;; METH_NOARGS
    (i32.store (call $at (i32.const 148)) (call $at (i32.const 32)))   ;; m_name
    (i32.store (call $at (i32.const 156)) (i32.const -1))              ;; m_size
    (i32.store (call $at (i32.const 160)) (call $at (i32.const 64)))   ;; m_methods
    (call $module (call $at (i32.const 128)) (i32.const 3)))           ;; the stable ABI

  ;; building.py writes here which of these functions the host may call.
  (@custom "component-type" "")
)
