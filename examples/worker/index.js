export { default } from "optlet/worker";
