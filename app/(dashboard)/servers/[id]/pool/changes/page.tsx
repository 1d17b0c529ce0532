export { Changes as default } from "#components/pool/changes.tsx";
