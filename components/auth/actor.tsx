"use client";

import { createContext, type ReactNode, use } from "react";
import type { Role } from "#lib/model/team.ts";

const RoleContext = createContext<Role>("viewer");

export const RoleProvider = ({ as, children }: { as: Role; children: ReactNode }) => (
  <RoleContext value={as}>{children}</RoleContext>
);

export const useIsAdmin = () => use(RoleContext) === "admin";

/** Hides what the server would refuse a viewer anyway. */
export const AdminOnly = ({ children }: { children: ReactNode }) => (useIsAdmin() ? children : null);
